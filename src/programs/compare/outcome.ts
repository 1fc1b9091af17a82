/** Half-open byte offsets. An empty span points between two bytes. */
export interface Span {
  start: number;
  end: number;
}

/** What a checker says of one output. */
export interface CheckOutcome {
  verdict: 'AC' | 'WA' | 'JE';
  /** One printable line. Empty when there is nothing to say. */
  message: string;
  /** What contestants see in place of `message`, where that is for the jury only. */
  teamMessage?: string;
  /** All of judgemessage.txt, if the settings ask for it. */
  judgeMessage?: string;
  /** A partial score, as a part of what the test is worth, from 0 to 1. */
  share?: number;
  /** A score as the checker gave it, in points. */
  points?: number;
  /** Where the first difference is, in the bytes that were given, if the checker knows. */
  outputSpan?: Span;
  answerSpan?: Span;
}

/** Compares a program's output with the jury's answer, as bytes. */
export type Comparison = (output: Buffer, answer: Buffer) => CheckOutcome;
