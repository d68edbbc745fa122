# First lab: look at the survey
library(LearnBayes)
data(studentdata)
attach(studentdata)
table(Gender, Drink)
barplot(table(Drink), xlab = "Drink", ylab = "Count")
sleep = WakeUp - ToSleep
summary(sleep)
hist(sleep, main = "")
boxplot(Haircut ~ Gender, ylab = "Dollars")
tapply(Height, Gender, mean, na.rm = TRUE)
plot(jitter(Height), jitter(Shoes))
fit = lm(Shoes ~ Height)
abline(fit)
fit$coef
chisq.test(table(Gender, Drink))
