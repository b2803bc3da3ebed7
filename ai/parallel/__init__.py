"""The processes in which bots think, here or on a Dask cluster."""
