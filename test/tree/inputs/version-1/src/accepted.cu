#ifdef FAST
void accepted() { calibrateCudaTimer(); }
#endif
