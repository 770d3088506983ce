// The chosen language's words, once page/language.js has fetched them.

/** @type {Map<string, string[]>} */
export const messages = new Map();

/** @type {(message: string, context?: string) => string | undefined} */
export const lookUp = (message, context) => messages.get(context ? `${context}\x04${message}` : message)?.[0];

/** @type {(message: string, fields?: Record<string, unknown>) => string} */
export function _(message, fields) {
  const text = lookUp(message) ?? message;
  return fields ? text.replace(/\{(\w+)\}/g, (_field, name) => String(fields[name])) : text;
}
