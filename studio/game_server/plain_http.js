// Stake Engine's clients put https:// before the server's name. Winstage has no certificate, so calls to
// the host that served this page go over plain HTTP instead. All others are left as they are.
(() => {
  const secure = `https://${location.host}/`;
  const plain = (/** @type {string | URL} */ address) =>
    String(address).startsWith(secure) ? `${location.origin}/${String(address).slice(secure.length)}` : address;

  const ownFetch = window.fetch.bind(window);
  window.fetch = async (target, options) => {
    if (!(target instanceof Request)) return ownFetch(plain(target), options);
    if (!target.url.startsWith(secure)) return ownFetch(target, options);
    // A request's address cannot be changed, and a body that is a stream would need HTTP/2.
    const request = new Request(target, options);
    const { method, headers, signal, keepalive } = request;
    const body = ['GET', 'HEAD'].includes(method) ? null : await request.arrayBuffer();
    return ownFetch(plain(request.url), { method, headers, signal, keepalive, body });
  };

  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply: (open, request, [method, address, ...rest]) => Reflect.apply(open, request, [method, plain(address), ...rest]),
  });
})();
