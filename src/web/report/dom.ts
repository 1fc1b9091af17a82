/** The first element that matches. The page must have one, and of this type. */
export const find = <Found extends Element>(
  selector: string,
  type: new () => Found,
  root: ParentNode = document,
): Found => {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`Internal error: the page has no ${selector}.`);
  }
  return element;
};
