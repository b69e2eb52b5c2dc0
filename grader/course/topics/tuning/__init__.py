"""Read `plotcp`, `cv.glmnet`, and the error curves of boosting and random forests."""
