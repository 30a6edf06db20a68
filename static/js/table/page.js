// Reads what the server has put in the page.

export const element = (id) => document.getElementById(id);

/** The value that a template wrote with `json_script`. */
export const embedded = (id) => JSON.parse(element(id).textContent);
