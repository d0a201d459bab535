"""The relay process. It forwards RTP packets undecoded; only `shelter.media.client` starts it, and nothing imports it.

A packet's way: `switchboard` (whose is it?) → `peer` (is it authentic?) → `stream` (is it new, and within the sender's
rate?) → each `leg` that `room` attached to that stream → `wire` (encryption) → `outbox`.
"""
