import type { Style } from '../report/terminal/style.js';
import { printableLine, shorten } from '../support/text.js';
import type { Screen } from './screen.js';

const FRAME_MS = 80;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const BAR_WIDTH = 20;

export interface Step {
  /** What is going on, such as "Compiling". A pipe gets each title once. */
  title: string;
  done?: number;
  total?: number;
  /** Shown after the bar, on a terminal. */
  detail?: string;
  /** A line for a pipe, where nothing can be redrawn. */
  log?: (style: Style) => string;
}

export interface Progress {
  report(step: Step): void;
  /** Call before printing a line. Progress then goes on below that line. */
  clear(): void;
  /** Ends the current step. Nothing is shown until the next is reported. */
  reset(): void;
  /** Call before printing the result. */
  stop(): void;
}

const drawStep = ({ title, done, total, detail = '' }: Step, frame: number, { paint, width }: Style): string => {
  const heading = `${paint.cyan(SPINNER[frame % SPINNER.length])} ${printableLine(title)}`;
  if (done === undefined || !total) {
    return detail === ''
      ? heading
      : `${heading}  ${paint.dim(shorten(printableLine(detail), Math.max(1, width - title.length - 5)))}`;
  }
  const filled = Math.round(Math.min(1, done / total) * BAR_WIDTH);
  const bar = paint.cyan('━'.repeat(filled)) + paint.dim('─'.repeat(BAR_WIDTH - filled));
  const count = `${done}/${total}`;
  const detailWidth = Math.max(1, width - title.length - BAR_WIDTH - count.length - 7);
  return `${heading} ${bar} ${count}  ${paint.dim(shorten(printableLine(detail), detailWidth))}`;
};

const liveProgress = async ({ stream, style }: Screen): Promise<Progress> => {
  const { createLogUpdate } = await import('log-update');
  // A hidden cursor would stay hidden if the judge were killed.
  const update = createLogUpdate(stream, { showCursor: true });
  let current: Step | undefined;
  let frame = 0;
  let drawnAt = performance.now();
  // Each report draws too, since busy work keeps timers from firing.
  const draw = (): void => {
    if (current && timer && performance.now() - drawnAt >= FRAME_MS) {
      drawnAt = performance.now();
      update(drawStep(current, frame++, style));
    }
  };
  let timer: NodeJS.Timeout | undefined = setInterval(draw, FRAME_MS / 2).unref();
  const clear = (): void => {
    if (frame > 0) {
      update.clear();
    }
  };
  return {
    report: (step) => {
      current = step;
      draw();
    },
    clear,
    reset: () => {
      current = undefined;
      clear();
    },
    stop: () => {
      clearInterval(timer);
      timer = undefined;
      clear();
    },
  };
};

const plainProgress = ({ print, style }: Screen): Progress => {
  const titles = new Set<string>();
  // Each write wakes the reader, which costs more than a small test. So lines are written in batches.
  const waiting: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    print(waiting.splice(0));
  };
  const reset = (): void => {
    if (titles.size > 0) {
      waiting.push('');
    }
    flush();
    titles.clear();
  };
  return {
    report: ({ title, log }) => {
      const isNew = !titles.has(title);
      titles.add(title);
      if (isNew) {
        waiting.push(printableLine(title));
      }
      if (log) {
        waiting.push(log(style));
      }
      if (isNew) {
        flush();
      } else {
        timer ??= setTimeout(flush, FRAME_MS);
      }
    },
    clear: flush,
    reset,
    stop: reset,
  };
};

/** One redrawn line on a terminal; plain lines anywhere else. */
export const startProgress = async (screen: Screen): Promise<Progress> =>
  screen.isLive ? liveProgress(screen) : plainProgress(screen);
