/** Where localStorage has the language that was picked from the menu. */
export const LANGUAGE_KEY = "chromatic-orbits:language";
