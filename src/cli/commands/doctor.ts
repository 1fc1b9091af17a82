import { renderDiagnosis } from '../../report/terminal/doctor.js';
import { defineCommand, EXIT } from '../command.js';
import { config, jobs, textFlag, toOptions } from '../flags.js';

export const doctorCommand = defineCommand({
  command: 'doctor',
  describe: 'Test the sandbox and each language on this machine',
  builder: (yargs) =>
    yargs
      .options(toOptions({ language: textFlag('Test only the language with this id', 'l'), jobs, config }))
      .example('$0 doctor', '')
      .example('$0 doctor --language java', ''),
  handler: async ({ language, jobs, config }, { signal, progress }) => {
    const { doctor } = await import('../../executor/doctor.js');
    progress.report({ title: 'Testing the sandbox and the languages' });
    const result = await doctor({ language, jobs, config, signal });
    const statuses = result.languages.map(({ status }) => status);
    return {
      status: statuses.includes('ok') && !statuses.includes('broken') ? EXIT.ok : EXIT.failed,
      json: result,
      warnings: result.warnings,
      render: (style) => renderDiagnosis(result, style),
    };
  },
});
