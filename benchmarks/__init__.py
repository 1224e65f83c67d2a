"""Side-by-side measurements. `make bench` runs them and rewrites the tables in docs/performance.md."""
