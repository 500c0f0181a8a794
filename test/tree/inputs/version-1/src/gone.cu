void gone() { cudaFree(0); }
