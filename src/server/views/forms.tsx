import type { ComponentChildren, VNode } from 'preact';
import type { PageProps } from './context.js';

export const FormToken = ({ context }: PageProps): VNode => (
  <input type="hidden" name="token" value={context.formToken} />
);

interface PostFormProps extends PageProps {
  to: string;
  /** For a form with a file field. */
  hasFiles?: boolean;
  class?: string;
  children: ComponentChildren;
}

export const PostForm = ({ context, to, hasFiles, class: className, children }: PostFormProps): VNode => (
  <form method="post" action={to} class={className} enctype={hasFiles ? 'multipart/form-data' : undefined}>
    <FormToken context={context} />
    {children}
  </form>
);

interface PostButtonProps extends PageProps {
  to: string;
  kind?: 'primary' | 'danger' | undefined;
  /** A question that the page's script asks before the form is sent. */
  confirm?: string | undefined;
  fields?: Record<string, string | number>;
  children: ComponentChildren;
}

export const PostButton = ({ context, to, kind, confirm, fields = {}, children }: PostButtonProps): VNode => (
  <form method="post" action={to} data-confirm={confirm}>
    <FormToken context={context} />
    {Object.entries(fields).map(([name, value]) => (
      <input type="hidden" name={name} value={value} />
    ))}
    <button type="submit" class={kind}>
      {children}
    </button>
  </form>
);

interface FieldProps {
  label: string;
  help?: ComponentChildren;
  /** One input, select or textarea. */
  children: ComponentChildren;
}

/** Put several in an element of class `fields` to set them side by side. */
export const Field = ({ label, help, children }: FieldProps): VNode => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
  <label class="field">
    <span>{label}</span>
    {children}
    {help && <small>{help}</small>}
  </label>
);

interface ChoiceProps extends FieldProps {
  type: 'checkbox' | 'radio';
  name: string;
  value: string;
  checked: boolean;
}

export const Choice = ({ label, help, ...input }: Omit<ChoiceProps, 'children'>): VNode => (
  <label class="choice">
    <input {...input} />
    <span>
      {label}
      {help && <small>{help}</small>}
    </span>
  </label>
);
