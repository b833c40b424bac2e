#include "core/present/sentences.h"

#include <gtest/gtest.h>

namespace fraudlens {
namespace {

TEST(Accuracy, StandsBesideThatOfNeverAlerting) {
    EXPECT_EQ(accuracySentence({.tp = 400, .fp = 50, .fn = 92, .tn = 284'265}),
              "Accuracy is 99.95%; never alerting would get 99.83%.");
    EXPECT_EQ(accuracySentence({.tp = 20, .fp = 1, .fn = 0, .tn = 499'979}),
              "Accuracy is 99.9998%; never alerting would get 99.996%.");
    EXPECT_EQ(accuracySentence({.tp = 1, .fp = 0, .fn = 0, .tn = 3}),
              "Accuracy is 100%; never alerting would get 75.00%.");
}

} // namespace
} // namespace fraudlens
