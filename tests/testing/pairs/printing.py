import contextlib
import io
import sys

import numpy as np
import pandas as pd

import learnbayes as lb

x = lb.c(1.5, 2.25, 4.75, 9.125)
long = np.sqrt(np.arange(1, 1201))
people = pd.DataFrame({"who": ["Ann Lee", "Bob", "Cy"], "n": [3.5, None, 5.25]})
m = lb.matrix([1.25, 2, 3, 4], 2)
print("Step 3 of 4:", len(x), "values")
print(f"P(p > 0.5) = {1 - lb.pbeta(0.5, 3, 7):.1%}")
print(round(2 / 3, 1))
for n in (36, 40):
    print(f"{lb.dbinom(0, n, 0.5):.4f}")
print(1e-17)
print(f"{x[0] / 4.4:.1f}")
print("from", x[1] / 7, "to", x[2] / 7)
print(np.round(x / 3.3, 2))
print("last position:", len(x) - 1, "count:", np.sum(x > 2))
print(f"Is the mean large? {x.mean() > 4}")
print("Reject" if x[0] < 2 else "Do not reject")
if x[0] > 2:
    print("Beware of the outlier")
print(people)
print(f"The winner is {people.who[people.n.idxmax()]}.")
for k in range(3):
    print(f"{k + 1} of 3: {x[k] * 11}")
print(*x[:3] * 13)
print(f"All of them: {long}")
print(pd.DataFrame(m / 17))
print(pd.Series([0, 0, 2, 5]).value_counts().sort_index())
print(people.head(2).to_string())
print(lb.summary(people[["n"]]))
print(lb.t_test(x))
print({"sd": 2.75 / 3, "mean": 1.75 / 3})
print(f"{1000001:,}")
with contextlib.redirect_stdout(io.StringIO()):
    print(x[3] / 19)
pd.DataFrame({"a": x / 23}).to_csv(io.StringIO())
print(x[3] / 29, file=sys.stderr)
sys.stdout.write(f"{1 / 31}\n")
lb.cat(x[3] / 37, "\n")
