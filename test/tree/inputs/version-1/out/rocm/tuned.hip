void tuned() {}
