from games.random_tables.reading import read_file


def read_tables(text, name, is_csv=False):
    return read_file(text.encode(errors="replace"), name, "pasted.csv" if is_csv else "").tables
