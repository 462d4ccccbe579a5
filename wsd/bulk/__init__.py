"""Many documents at once: batches, worker processes, a part for each file, and a Dask cluster."""
