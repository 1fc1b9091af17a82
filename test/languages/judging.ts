import { judge, loadProblem } from '../../src/index.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { fileWith, folderWith } from '../helpers/files.js';

export const builtInLanguage = (id) => BUILT_IN_LANGUAGES.find((language) => language.id === id);

/** A problem whose one test is "2 3", with the answer 5. */
export const sumProblem = () => folderWith({ '1.in': '2 3\n', '1.ans': '5\n' });

/** `config` is the text of a config file. */
export const judgePath = async (path, { memoryMB = 256, config = undefined, language = undefined } = {}) => {
  const problem = await loadProblem(sumProblem(), { timeLimitMs: 10_000, memoryLimitBytes: memoryMB * 2 ** 20 });
  return judge(problem, path, { jobs: 1, language, config: config && fileWith('config.yaml', config) });
};

export const judgeText = (name, text, options = {}) => judgePath(fileWith(name, text), options);

/** "AC", or else the verdict with all that explains it. */
export const outcomeOf = ({ verdict, message, compileOutput, tests }) =>
  verdict === 'AC' ? verdict : `${verdict}: ${message}\n${compileOutput}${tests[0].failure?.stderr ?? ''}`;
