const char* label() { return "sum"; }
