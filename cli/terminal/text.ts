// oxlint-disable-next-line no-control-regex -- control and text-direction characters are the subject here
const UNSAFE = /[\u0000-\u0009\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Shows as escapes the characters that would steer a terminal. Line breaks stay, and JSON stays JSON. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A user's text, such as a name, made safe to print within one line. */
export function oneLine(text: string): string {
  return printable(text.replaceAll('\n', ' '));
}

/** Breaks a paragraph at spaces, but keeps a figure with the words beside it. */
export function wrap(text: string, width = 80): string {
  return text.replace(new RegExp(`(.{1,${width}})(?:(?<!\\d) +(?!\\d)|$)`, 'g'), '$1\n').trimEnd();
}

/** Joins the parts of a screen with blank lines, leaving out those that are absent. */
export function sections(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
