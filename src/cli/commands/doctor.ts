import { renderDiagnosis } from '../../report/terminal/doctor.js';
import { defineCommand, EXIT } from '../command.js';
import { config, jobs, textFlag } from '../flags.js';

export const doctorCommand = defineCommand({
  name: 'doctor',
  summary: 'Test the sandbox and each language on this machine',
  operands: {},
  flags: { language: textFlag('Test only the language with this id', 'l'), jobs, config },
  examples: ['doctor', 'doctor --language java'],
  run: async ({ flags: { language, jobs, config }, signal, progress }) => {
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
