"""Name the installed peers."""

from importlib.metadata import version

if __name__ == "__main__":
    names = ("scikit-learn", "scikit-learn-intelex", "polars")
    print(", ".join(f"{name} {version(name)}" for name in names))
