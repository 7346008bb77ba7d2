"""Details from what people type, in Spanish or Basque."""
