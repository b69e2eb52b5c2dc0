# Simulate the written mock exams' made-up data, fit their models, and store what R prints and plots.
#
#   Rscript scripts/fit_mock_exams.R
#
# It needs rpart, glmnet, randomForest and gbm. The exams' keys, rubrics and sample answers rest on
# these results, and students' stored exams on those, so do not run it again for a released exam.
suppressMessages({
  library(rpart)
  library(glmnet)
  library(randomForest)
  library(gbm)
})
options(width = 80, show.signif.stars = FALSE, useFancyQuotes = FALSE)

printed <- function(x) paste(sub(" +$", "", capture.output(x)), collapse = "\n")
store <- function(exam, ...) {
  entry <- function(name, value) {
    text <- if (is.character(value)) paste0("'''\n", value, "'''")
      else paste0("[", paste(signif(unname(value), 5), collapse = ", "), "]")
    paste(name, "=", text)
  }
  values <- list(...)
  writeLines(
    c(paste("# Written by scripts/fit_mock_exams.R, with", R.version.string),
      mapply(entry, names(values), values)),
    file.path("grader", "course", "mocks", exam, "results.toml")
  )
}
bands <- function(by, count) cut(rank(by, ties.method = "first"), count, labels = FALSE)
rmse <- function(actual, predicted) sqrt(mean((actual - predicted)^2))
auc <- function(y, score) (mean(rank(score)[y == 1]) - (sum(y) + 1) / 2) / sum(y == 0)

# Water claims: severity for pricing.
set.seed(11)
n <- 6000
claims <- data.frame(
  area = round(runif(n, 8, 40)), age = round(runif(n, 0, 80)), basement = rbinom(n, 1, 0.35),
  region = factor(sample(c("East", "North", "South", "West"), n, TRUE))
)
mu <- with(claims, exp(7.7 + 0.04 * area + 0.004 * age + 0.1 * basement +
  0.75 * basement * (age > 50) + 0.075 * (region == "North")))
claims$cost <- round(rgamma(n, 2, 2 / mu))
train <- claims[1:3000, ]
test <- claims[-(1:3000), ]
ols <- lm(cost ~ area + age + basement, train)
logged <- lm(log(cost) ~ area + age + basement, train)
gamma <- glm(cost ~ area + age + basement, Gamma("log"), train)
regional <- update(gamma, ~ . + region)
boosted <- gbm(cost ~ ., "gaussian", train, n.trees = 400, interaction.depth = 3, shrinkage = 0.015)
by_glm <- predict(gamma, test, type = "response")
by_boost <- predict(boosted, test, 400)
by_logs <- exp(predict(logged, test))
fifth <- bands(by_boost / by_glm, 5)
scores <- function(p) c(rmse(test$cost, p), mean(abs(test$cost - p)), median(abs(test$cost - p)), mean(p))
shown <- 1:200
store(
  "water",
  fitted = round(fitted(ols)[shown]), residuals = round(resid(ols)[shown]),
  quantiles = round(qnorm(ppoints(200)), 2), standardized = round(sort(rstandard(ols)[shown]), 2),
  qqline = coef(lm(quantile(rstandard(ols)[shown], c(0.25, 0.75)) ~ qnorm(c(0.25, 0.75)))),
  coefficients = printed(printCoefmat(coef(summary(gamma)), digits = 4)),
  aics = printed(AIC(gamma, logged)), regions = printed(AIC(gamma, regional)),
  actual = tapply(test$cost, fifth, mean), glm = tapply(by_glm, fifth, mean),
  boosted = tapply(by_boost, fifth, mean), mean = mean(test$cost),
  glm_scores = scores(by_glm), boosted_scores = scores(by_boost), logged_scores = scores(by_logs),
  old_basements = tapply(with(test, basement & age > 50), fifth, mean)
)

# Lapses: whom to call.
set.seed(23)
n <- 10000
policies <- data.frame(
  increase = round(rexp(n, 1 / 7), 1), years = sample(1:20, n, TRUE), age = sample(25:70, n, TRUE),
  autopay = rbinom(n, 1, 0.5), agency = factor(sample(40, n, TRUE))
)
odds <- with(policies, -1.2 + 0.02 * increase - 0.02 * (age - 45) - 0.05 * years - 1.1 * autopay +
  2.9 * (increase > 12 & years <= 6))
policies$lapse <- factor(rbinom(n, 1, plogis(odds)))
train <- policies[1:5000, ]
test <- policies[-(1:5000), ]
y <- as.integer(test$lapse == 1)
model <- lapse ~ increase + years + age + autopay
tree <- rpart(model, train, cp = 0.001)
logistic <- glm(model, binomial, train)
lapsed <- which(train$lapse == 1)
balanced <- glm(model, binomial, train[c(lapsed, sample(which(train$lapse == 0), length(lapsed))), ])
forest <- randomForest(lapse ~ ., train, ntree = 300, importance = TRUE)
table <- tree$cptable
best <- which.min(table[, "xerror"])
row <- which(table[, "xerror"] <= sum(table[best, c("xerror", "xstd")]))[1]
by_tree <- predict(prune(tree, table[row, "CP"] * 1.01), test)[, 2]
by_glm <- predict(logistic, test, type = "response")
by_balanced <- predict(balanced, test, type = "response")
above <- function(score, class, cutoffs) c(0, sapply(cutoffs, function(at) mean(score[y == class] >= at)))
steps <- sort(unique(by_tree), TRUE)
grid <- quantile(by_glm, c(seq(0.99, 0.9, -0.01), seq(0.85, 0, -0.05)))
store(
  "lapses",
  printcp = printed(printcp(tree)), cp = table[, "CP"], splits = table[, "nsplit"],
  xerror = table[, "xerror"], xstd = table[, "xstd"],
  tree_fpr = above(by_tree, 0, steps), tree_tpr = above(by_tree, 1, steps),
  glm_fpr = above(by_glm, 0, grid), glm_tpr = above(by_glm, 1, grid),
  aucs = c(auc(y, by_glm), auc(y, by_tree)),
  counts = printed(table(predicted = as.integer(by_tree >= 0.5), actual = y)),
  predicted = tapply(by_balanced, bands(by_balanced, 8), mean),
  observed = tapply(y, bands(by_balanced, 8), mean), lapses = length(lapsed),
  importance = printed(round(importance(forest)[, 3:4], 1)), gini = importance(forest)[, 4]
)

# Days off work: planning for injured workers.
set.seed(5)
n <- 2400
injuries <- data.frame(
  age = sample(20:64, n, TRUE), surgery = rbinom(n, 1, 0.3), delay = round(rexp(n, 1 / 6)),
  job = factor(sample(c("clerical", "driver", "laborer", "nurse"), n, TRUE)),
  matrix(round(rnorm(n * 20), 2), n, dimnames = list(NULL, paste0("survey", 1:20)))
)
injuries$days <- with(injuries, pmax(1, round(22 + 0.1 * (age - 20) + 6 * surgery +
  0.9 * surgery * (age - 20) + 1.2 * pmin(delay, 10) + 9 * (job == "laborer") + 2.5 * survey1 +
  0.9 * (survey2 + survey3 + survey4) +
  rnorm(n, 0, 11))))
train <- injuries[1:1200, ]
test <- injuries[-(1:1200), ]
x <- model.matrix(days ~ ., injuries)[, -1]
folds <- rep(1:10, 120)
lasso <- cv.glmnet(x[1:1200, ], train$days, alpha = 1, foldid = folds, nlambda = 40)
ridge <- cv.glmnet(x[1:1200, ], train$days, alpha = 0, foldid = folds, nlambda = 40)
boosted <- gbm(days ~ ., "gaussian", train, n.trees = 1000, interaction.depth = 3, shrinkage = 0.05,
  cv.folds = 5, n.cores = 1)
forest <- randomForest(days ~ ., train, ntree = 300)
best <- which.min(boosted$cv.error)
rounds <- c(10, 25, 50, 75, seq(100, 1000, 50))
ages <- seq(20, 64, 4)
at_age <- function(age, rows = train) {
  rows$age <- age
  mean(predict(boosted, rows, best))
}
by_lasso <- drop(predict(lasso, x[-(1:1200), ]))
by_boost <- predict(boosted, test, best)
store(
  "absence",
  lasso = printed(lasso), ridge = printed(ridge), log_lambda = log(lasso$lambda), cvm = lasso$cvm,
  cvsd = lasso$cvsd, nonzero = lasso$nzero, chosen = log(c(lasso$lambda.min, lasso$lambda.1se)),
  coefficients = printed(round(as.matrix(coef(lasso))[1:9, 1, drop = FALSE], 2)),
  rounds = rounds, training = boosted$train.error[rounds], held_out = boosted$cv.error[rounds],
  best = best, forest = printed(forest), forest_training = rmse(train$days, predict(forest, train)),
  ages = ages, dependence = sapply(ages, at_age),
  with_surgery = sapply(c(20, 60), at_age, subset(train, surgery == 1)),
  without_surgery = sapply(c(20, 60), at_age, subset(train, surgery == 0)),
  rmses = c(rmse(test$days, by_lasso), rmse(test$days, by_boost)),
  maes = c(mean(abs(test$days - by_lasso)), mean(abs(test$days - by_boost))),
  interval = t.test(abs(test$days - by_lasso) - abs(test$days - by_boost))$conf.int,
  mean = mean(test$days)
)
