"""The servers: Voila on its own, JupyterLab and Binder, and the kernels behind their pages."""
