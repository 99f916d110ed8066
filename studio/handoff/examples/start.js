// Loads the game for the engine that the address names.
const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('#engines a'))];
const chosen = links.find((link) => link.search === location.search) ?? links[0];
chosen.ariaCurrent = 'page';
for (const link of links) link.onclick = () => (link.hash = location.hash);
await import(`./built/${chosen.search.slice(1)}.js`);
