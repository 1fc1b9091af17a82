// The length of the longest proper prefix of a string that is also its suffix.
// Wrong: after a mismatch it starts again from nothing, not from the next shorter border.
#include <iostream>
#include <string>

int main() {
  std::string s;
  std::cin >> s;
  size_t border = 0;
  for (size_t i = 1; i < s.size(); i++) {
    if (s[i] != s[border]) border = 0;
    if (s[i] == s[border]) border++;
  }
  std::cout << border << '\n';
}
