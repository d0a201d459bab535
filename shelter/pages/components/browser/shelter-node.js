// In a cluster, what this page was given to fetch or to dial is known only to the node that built it.
export function onThisNode(url) {
  const node = window.socket?.io.opts.query.node;
  return node ? `${url}?node=${node}` : url;
}
