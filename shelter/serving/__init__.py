"""From settings to a running server: the data folder, ports, certificates, the relay and a clean exit."""
