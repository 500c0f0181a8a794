constexpr int kScale = 1000;
