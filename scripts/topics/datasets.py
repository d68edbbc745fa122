import learnbayes as lb


def set_names():
    return list(lb.data().index)


def contents(name):
    table = lb.data(name)
    numbers = table.select_dtypes("number")
    return {
        "columns": list(table),
        "numbers": numbers.to_numpy(dtype=float),
        "text": dict(table.drop(columns=numbers.columns).fillna("<missing>")),
    }
