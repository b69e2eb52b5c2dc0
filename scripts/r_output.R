# What the chapters quote from R. check_r_output.py runs this from the project's folder.

# This prints the output that is stored for the practice exam. It also loads the libraries, and
# defines rand, train and folds.
source("scripts/fit_visit_models.R")

printcp(rpart(mdvis > 0 ~ xage + disea + coins + income,
  data = train, method = "class", cp = 0.002, xval = folds
))

show_matrix <- function(tp, fn, fp, tn, ...) {
  counts <- c(tp, fn, fp, tn)
  predicted <- factor(rep(c(1, 0, 1, 0), counts))
  print(confusionMatrix(predicted, factor(rep(c(1, 1, 0, 0), counts)), ...))
}
show_matrix(tp = 30, fn = 10, fp = 20, tn = 140)

first_year <- subset(train, year == 1)
admission <- glm(totadm > 0 ~ xage + female + disea + physlm + income, binomial, first_year)
print(drop1(admission))

visits <- glm(mdvis ~ disea, family = poisson, data = rand)
print(summary(visits))
print(summary(glm(mdvis ~ disea + ghindx, family = poisson, data = rand)))

positive <- subset(rand, meddol > 0)
A <- lm(meddol ~ disea, positive)
B <- lm(log(meddol) ~ disea, positive)
print(AIC(A, B))

# Figures and claims that stand in the prose.
stopifnot(
  nobs(admission) == 2853,
  round(AIC(update(visits, subset = !is.na(ghindx)))) == 89202,
  nobs(B) == 15737,
  round(sum(log(positive$meddol)), 2) == 64668.41,
  round(AIC(B) + 2 * sum(log(positive$meddol))) == 185798,
  all.equal(AIC(A) - drop1(A)$AIC[1], nobs(A) * (log(2 * pi) + 1) + 2)
)

# Drawn questions have made-up figures. These functions hand them to R's own printing.
show_tree <- function(errors, cases, cp, splits, rel_error, xerror, xstd) {
  table <- cbind(CP = cp, nsplit = splits, "rel error" = rel_error, xerror, xstd)
  rownames(table) <- seq_along(cp)
  frame <- data.frame(var = "x", dev = errors, n = as.integer(cases))
  printcp(structure(list(method = "class", frame = frame, cptable = table), class = "rpart"))
}

show_deletions <- function(region_df, deviances) {
  made_up <- data.frame(event = 0:1, age = runif(300), income = runif(300), tenure = runif(300))
  made_up$region <- factor(sample(rep_len(0:region_df, 300)))
  table <- drop1(glm(event ~ age + income + region + tenure, binomial, made_up))
  table$AIC <- table$AIC - table$Deviance + deviances
  table$Deviance <- deviances
  print(table)
}

template <- summary(admission)
show_summaries <- function(null_deviances, null_df, deviances, residual_df, missing) {
  for (i in 1:2) {
    fit <- modifyList(template, list(
      null.deviance = null_deviances[i], df.null = null_df[i],
      deviance = deviances[i], df.residual = residual_df[i],
      aic = deviances[i] + 2 * (null_df[i] - residual_df[i] + 1)
    ))
    if (missing[i] > 0) fit$na.action <- structure(seq_len(missing[i]), class = "omit")
    print(fit)
  }
}

# Tuning curves, and choosing among models. First, the claims that stand in the prose.
suppressMessages(library(glmnet))
suppressMessages(library(randomForest))
set.seed(1)
x <- matrix(rnorm(300 * 14), 300, dimnames = list(NULL, letters[1:14]))
y <- 2 * x[, 1] + x[, 2] + rnorm(300, sd = 2)
foldid <- rep_len(1:4, 300)
lasso <- cv.glmnet(x, y, foldid = foldid, keep = TRUE)
best <- which.min(lasso$cvm)
forest <- randomForest(x, y, ntree = 100)
by_caret <- caret::train(x, y, method = "lm", trControl = trainControl("cv", 4))
stopifnot(
  lasso$lambda.1se == max(lasso$lambda[lasso$cvm <= lasso$cvm[best] + lasso$cvsd[best]]),
  predict(lasso, x) == predict(lasso, x, s = "lambda.1se"),
  all.equal(lasso$cvm[best], mean((lasso$fit.preval[, best] - y)^2), check.attributes = FALSE),
  all.equal(by_caret$results$RMSE, mean(by_caret$resample$RMSE)),
  all(glmnet(x, y, alpha = 0)$df == 14),
  all.equal(forest$mse[100], mean((predict(forest) - y)^2)),
  mean((predict(forest, x) - y)^2) < forest$mse[100] / 2,
  forest$mtry == 4,
  randomForest(x, factor(y > 0), ntree = 1)$mtry == 3
)

show_forest <- function(trees, errors, tried, explained, ...) {
  made_up <- list(ntree = max(trees), mtry = tried, mse = errors, rsq = explained / 100)
  print(modifyList(forest, made_up))
}

show_coefficients <- function(lasso, ridge, column, ...) {
  pair <- if (column == "A") cbind(A = lasso, B = ridge) else cbind(A = ridge, B = lasso)
  numeric <- c("age", "income", "tenure", "balance", "distance")
  rownames(pair) <- c("(Intercept)", numeric, paste0("region", LETTERS[2:6]))
  print(Matrix(pair, sparse = TRUE))
}

any_rows <- function(cases) {
  names <- c("age", "income", "tenure", "balance", "distance", "visits")
  data.frame(event = rep_len(0:1, cases), sapply(names, function(name) runif(cases)))
}

show_anova <- function(cases, smaller, larger, deviances, ...) {
  rows <- any_rows(cases)
  fit <- function(terms, deviance) {
    modifyList(glm(reformulate(terms, "event"), binomial, rows), list(deviance = deviance))
  }
  print(anova(fit(smaller, deviances[1]), fit(larger, deviances[2]), test = "Chisq"), signif.stars = TRUE)
}

# R's own step does the sorting and the printing, on a model that reports made-up deviances.
with_deviances <- function(table, deviances, parameters, k) {
  table$AIC <- deviances + k * parameters
  table$Deviance <- deviances
  table
}
drop1.made_up <- function(object, k, ...) {
  table <- NextMethod()
  with_deviances(table, object$made_up[1:4], object$rank - c(0, table$Df[-1]), k)
}
add1.made_up <- function(object, k, ...) {
  table <- NextMethod()
  with_deviances(table, object$made_up[c(1, 5, 6)], object$rank + c(0, table$Df[-1]), k)
}
extractAIC.made_up <- function(fit, scale, k, ...) c(fit$rank, fit$made_up[1] + k * fit$rank)

show_step <- function(cases, region_df, deviances, criterion, ...) {
  rows <- any_rows(300)
  rows$region <- factor(sample(rep_len(0:region_df, 300)))
  rows$channel <- factor(sample(rep_len(1:3, 300)))
  model <- glm(event ~ age + income + region, binomial, rows)
  model$made_up <- deviances
  class(model) <- c("made_up", class(model))
  k <- if (criterion == "AIC") 2 else log(cases)
  invisible(step(model, ~ . + tenure + channel, k = k, steps = 1))
}
