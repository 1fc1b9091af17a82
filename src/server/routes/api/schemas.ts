// These check requests and make the OpenAPI description.
const text = (description: string): object => ({ type: 'string', description });
const number = { type: 'number' };
const object = (properties: Record<string, object>, required: readonly string[] = Object.keys(properties)): object => ({
  type: 'object',
  properties,
  required,
});
const open = (properties: Record<string, object>): object => ({ ...object(properties), additionalProperties: true });

const VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RTE', 'CE', 'JE'];

export const errors = (descriptions: Record<number, string>): Record<string, object> =>
  Object.fromEntries(
    Object.entries(descriptions).map(([status, description]) => [
      status,
      { ...object({ error: text('What went wrong') }), description },
    ]),
  );

export const HEALTH: object = { ...object({ status: { type: 'string', enum: ['ok'] } }), description: 'It is up' };

export const PROBLEMS: object = {
  ...object({
    problems: {
      type: 'array',
      items: object({
        id: text('For submitting'),
        title: text('Its name'),
        limits: object({ timeMs: number, memoryKiB: number }),
      }),
    },
  }),
  description: 'Empty before a contest starts',
};

export const NEW_SUBMISSION: object = object(
  {
    problem: text("The problem's id"),
    filename: text('Its extension tells the language'),
    source: text('At most 1 MiB'),
    language: text("A language's id, in place of what the extension tells"),
  },
  ['problem', 'filename', 'source'],
);

export const CREATED: object = {
  ...object({ id: { type: 'integer' } }),
  description: 'It is stored, and will be judged',
};

export const SUBMISSION: object = {
  ...object({
    id: { type: 'integer' },
    status: { type: 'string', enum: ['queued', 'running', 'done'] },
    result: {
      ...open({
        verdict: { type: 'string', enum: VERDICTS },
        score: { ...number, nullable: true },
        maxScore: number,
        tests: {
          type: 'array',
          items: open({
            verdict: { type: 'string', enum: [...VERDICTS, 'SKIPPED'] },
            cpuMs: number,
            memoryKiB: number,
          }),
        },
      }),
      nullable: true,
      description: 'Null until it is done. A contestant gets only the verdict, time and memory of a secret test',
    },
  }),
  description: 'The submission',
};
