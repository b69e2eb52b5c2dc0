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
