"""The relay process. It forwards RTP packets undecoded; only `shelter.media.client` starts it, and nothing imports it.

A packet's way: `ice_server` (whose is it?) → `peer` (is it authentic?) → `stream` (is it new, and within the sender's
rate?) → each `leg` that `room` attached to that stream → `srtp_transport` → `batch_send` or `ice_tcp`.
For the usual packet, `fan_out` does the legs' work in one loop.
`room` chooses among a sender's layers by a `ladder` and the viewer's `downlink`, and `renumbering` hides the changes.
On a WebSocket, `socket_server`, `socket_peer` and `socket_leg` stand on either side of the same `stream`.
"""
