"""Players with no browser: real ICE, DTLS and SRTP around made-up sound and pictures."""
