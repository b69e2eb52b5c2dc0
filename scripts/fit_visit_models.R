# Fit chapter 17's models of doctor visits, and print R's output and their test results as Python.
#
#     Rscript scripts/fit_visit_models.R > grader/data/visits.py
#
# Run it from the project's folder. It needs rpart, caret and e1071, and uses no random numbers.
suppressMessages({
  library(rpart)
  library(caret)
})
options(show.signif.stars = FALSE)
rand <- read.csv("grader/data/randhie.csv.gz")
train <- subset(rand, part == "training")
test <- subset(rand, part == "test")

small <- glm(mdvis ~ coins + disea + physlm + xage + female, family = poisson, data = train)
leaky <- update(small, . ~ . + log(outpdol + 1))

# Ten folds that keep each person's rows together.
folds <- match(train$zper, unique(train$zper)) %% 10 + 1
grown <- rpart(mdvis ~ coins + disea + physlm + xage + female,
  data = train, cp = 0.004, xval = folds
)
best <- which.min(grown$cptable[, "xerror"])
tree <- prune(grown, cp = grown$cptable[best, "CP"] * 1.001)

actual <- test$mdvis
predicted <- list(
  glm = predict(small, test, type = "response"),
  tree = predict(tree, test),
  median = rep(median(train$mdvis), nrow(test))
)
rmse <- function(p) sqrt(mean((actual - p)^2))
scores <- function(p) {
  c(rmse(p), mean(abs(actual - p)), mean(poisson()$dev.resids(actual, p, 1)), mean(p))
}

# The delta method, with each person's rows added up before the variance is taken.
influence <- function(p) ((actual - p)^2 - rmse(p)^2) / (2 * rmse(p))
by_person <- tapply(influence(predicted$glm) - influence(predicted$tree), test$zper, sum)
error <- sd(by_person) * sqrt(length(by_person)) / nrow(test)
interval <- rmse(predicted$glm) - rmse(predicted$tree) + qnorm(c(0.025, 0.975)) * error

frequent <- function(visits) factor(as.integer(visits >= 6))
groups <- list(
  coins = cut(test$coins, c(0, 25, 50, 95, Inf), c("0%", "25%", "50%", "95% or more"), right = FALSE),
  disea = cut(test$disea, c(0, 5, 10, 15, 20, Inf),
    c("Under 5", "5 to 10", "10 to 15", "15 to 20", "20 or more"),
    right = FALSE
  ),
  xage = cut(test$xage, c(0, 6, 18, 35, 50, Inf),
    c("Under 6", "6 to 17", "18 to 34", "35 to 49", "50 or more"),
    right = FALSE
  )
)

tuple <- function(values, digits = 3) sprintf("(%s)", toString(round(values, digits)))
dictionary <- function(entries) {
  paste0("{\n", paste0('    "', names(entries), '": ', entries, ",\n", collapse = ""), "}")
}
constant <- function(comment, name, value) cat("\n# ", comment, "\n", name, " = ", value, "\n", sep = "")
printout <- function(output) {
  lines <- sub(" +$", "", capture.output(output))
  paste0('"""\n', trimws(paste(lines, collapse = "\n"), whitespace = "\n"), '\n"""')
}

cat('"""Models of doctor visits, written by scripts/fit_visit_models.R with R ',
  format(getRversion()), '."""\n',
  sep = ""
)
constant("The GLM, on the training people.", "GLM", printout(summary(small)))
constant("The same, with the year's outpatient cost added.", "LEAKY_GLM", printout(summary(leaky)))
constant("The regression tree, before it is pruned.", "TREE", printout(invisible(printcp(grown))))
constant(
  "On the test people: six or more visits, against a GLM prediction of six or more.",
  "FREQUENT", printout(confusionMatrix(frequent(predicted$glm), frequent(actual)))
)
constant("The test people's mean number of visits.", "ACTUAL", round(mean(actual), 3))
constant(
  "On the test people: RMSE, MAE, mean Poisson deviance, and the mean prediction.",
  "SCORES", dictionary(sapply(predicted, function(p) tuple(scores(p))))
)
constant("The 95% confidence interval of GLM - tree in RMSE.", "RMSE_INTERVAL", tuple(interval))
for (name in names(groups)) {
  means <- sapply(split(data.frame(actual, predicted), groups[[name]]), function(rows) {
    tuple(c(nrow(rows), colMeans(rows)), digits = 6)
  })
  constant(
    sprintf("Test rows by %s: their number, and the mean actual, GLM, tree and median visits.", name),
    paste0("BY_", toupper(name)), dictionary(means)
  )
}
