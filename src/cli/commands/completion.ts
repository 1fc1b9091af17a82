import yargs from 'yargs';
import { defineCommand, textResult } from '../command.js';
import { choiceOperand } from '../operands.js';
import { captureOutput } from '../yargs.js';

const completionScript = (shell: string): string => {
  // Yargs chooses the script, and later the format of the completions, by $SHELL. That names the login shell, which
  // may not be the one that is running, so the script sets it too.
  process.env.SHELL = shell;
  const script = captureOutput(yargs().scriptName('assize').completion(), ['completion']);
  return script.replace('assize --get-yargs-completions', `SHELL=${shell} $&`).trimEnd();
};

export const completionCommand = defineCommand({
  command: 'completion [shell]',
  describe: 'Print a script for tab completion',
  builder: (yargs) =>
    yargs
      .positional(
        'shell',
        choiceOperand('bash or zsh; by default, the one that $SHELL names', 'shell', ['bash', 'zsh']),
      )
      .example('$0 completion bash >> ~/.bashrc', '')
      .example('$0 completion zsh >> ~/.zshrc', ''),
  handler: async ({ shell = process.env.SHELL?.includes('zsh') ? 'zsh' : 'bash' }) =>
    textResult('script', completionScript(shell)),
});
