/** What each `{{name}}` in a problem's files stands for. */
export type Constants = Readonly<Record<string, string>>;

/** A name that is not a constant's stays, since `{{x}}` is also ordinary code. */
export const fillConstants = (text: string, constants: Constants | undefined): string =>
  constants === undefined
    ? text
    : text.replace(/\{\{([\w.]+)\}\}/g, (whole, name: string) =>
        Object.hasOwn(constants, name) ? constants[name]! : whole,
      );
