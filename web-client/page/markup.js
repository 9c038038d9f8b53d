// Adds templates and styles that are kept in files of their own to the page.

/** @param {URL} file */
export async function addTemplates(file) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  const markup = new DOMParser().parseFromString(await response.text(), "text/html");
  document.body.append(...markup.querySelectorAll("template"));
}

/** @param {URL} file */
export function addStyles(file) {
  return new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href: file.href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
}
