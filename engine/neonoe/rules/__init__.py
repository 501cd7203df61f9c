"""One file per rule, with its kernels. ``tick`` lists them in order."""
