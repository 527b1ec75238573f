// A student's notebooks, as files and as the browser stores them.

export const APP = new URL("..", import.meta.url);

export const pageOf = path => new URL(`notebooks/index.html?path=${encodeURIComponent(path)}`, APP);

export const stampOf = notebook => notebook.metadata?.cardtable ?? {};

// Only a notebook's own history may vouch for the scripts in its outputs.
export function untrusted(notebook) {
  const copy = structuredClone(notebook);
  copy.cells.forEach(cell => delete cell.metadata?.trusted);
  return copy;
}

export function download(path, notebook) {
  const file = untrusted(notebook);
  // So that any Jupyter opens it. The browser's kernel has another name, and misstates its version.
  file.metadata.kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  file.metadata.language_info = { name: "python", version: document.documentElement.dataset.python };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/x-ipynb+json" }));
  link.download = path.split("/").pop();
  link.click();
}

// JupyterLite keeps each site's files under the site's own address.
export function stored() {
  return new Promise(resolve => {
    const opening = indexedDB.open(`JupyterLite Storage - ${APP.pathname}`);
    opening.onupgradeneeded = () => opening.transaction.abort(); // it is not there, and is JupyterLite's to make
    opening.onerror = () => resolve([]);
    opening.onsuccess = () => {
      const database = opening.result;
      if (database.objectStoreNames.contains("files")) {
        const reading = database.transaction("files").objectStore("files").getAll();
        reading.onsuccess = () => resolve(reading.result.filter(file => file.content?.cells));
      } else {
        resolve([]);
      }
      database.close();
    };
  });
}
