"""`shelter cluster`: a node a core behind HAProxy, all on this machine."""
