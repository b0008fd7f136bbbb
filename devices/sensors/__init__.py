"""Room sensors that are polled over Modbus."""
