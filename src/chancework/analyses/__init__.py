"""What can be asked of any model. Each analysis declares its facts, tables and figures once."""
