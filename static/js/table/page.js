// Reads what the server has put in the page.

export const element = (id) => document.getElementById(id);

/** The value that a template wrote with `json_script`. */
export const embedded = (id) => JSON.parse(element(id).textContent);

/** Whether the game has no browser code, and is played on the plain table. */
export const isPlain = () => "plain" in element("table").dataset;
