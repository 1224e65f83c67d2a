"""The charts, for a page that builds one itself. They live in `prcore.charts`, where scripts can reach them too."""

from prcore.charts import *  # noqa: F403
