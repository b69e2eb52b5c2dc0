# What the chapters quote from R. check_r_output.py runs this from the project's folder.
suppressMessages({
  library(rpart)
  library(caret)
})
options(show.signif.stars = FALSE)
rand <- read.csv("grader/data/randhie.csv.gz")
train <- subset(rand, part == "training")

# Ten folds that keep each person's rows together, and need no seed.
folds <- match(train$zper, unique(train$zper)) %% 10 + 1
printcp(rpart(mdvis > 0 ~ xage + disea + coins + income,
  data = train, method = "class", cp = 0.002, xval = folds
))

show_matrix <- function(tp, fn, fp, tn, ...) {
  counts <- c(tp, fn, fp, tn)
  predicted <- factor(rep(c(1, 0, 1, 0), counts))
  print(confusionMatrix(predicted, factor(rep(c(1, 1, 0, 0), counts)), ...))
}
show_matrix(tp = 30, fn = 10, fp = 20, tn = 140)

# Drawn questions have made-up figures. These functions hand them to R's own printing.
show_tree <- function(errors, cases, cp, splits, rel_error, xerror, xstd) {
  table <- cbind(CP = cp, nsplit = splits, "rel error" = rel_error, xerror, xstd)
  rownames(table) <- seq_along(cp)
  frame <- data.frame(var = "x", dev = errors, n = as.integer(cases))
  printcp(structure(list(method = "class", frame = frame, cptable = table), class = "rpart"))
}
