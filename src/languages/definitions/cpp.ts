import { type Language, words } from '../language.js';

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  tool: ['g++', 'clang++'],
  install: 'apt install g++',
  version: ['--version'],
  compile: words(
    '{tool} -O2 -std=gnu++20 -Wformat -DONLINE_JUDGE -pipe -pthread {static} -I. -o main -x c++ {sources}',
  ),
  run: ['{dir}/main'],
  timeFactor: 1,
  outOfMemory: ['std::bad_alloc'],
  selfTest: '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
};
