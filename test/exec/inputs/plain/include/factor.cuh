#pragma once
constexpr int kFactor = 2;
