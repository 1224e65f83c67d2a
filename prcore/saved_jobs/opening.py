"""Opening a saved job in Python."""

from typing import Any

from prcore.errors import InputError
from prcore.io.source import NamedBytes, Source
from prcore.saved_jobs.file import damaged, read_job
from prcore.saved_jobs.pictures import picture_job
from prcore.saved_jobs.tables import cluster_job, table_job

_REPEATERS = {"classify_table": table_job, "cluster_table": cluster_job, "classify_images": picture_job}


def open_job(file: Source) -> Any:
    """Repeat the job in a file from "Save this job".

    By the page that saved it, the result is a `TableJob` or a `PictureJob`, each with `classifier` and `predict`,
    or a `ClusterJob`, with `clustering`.
    """
    job = read_job(file)
    try:
        return _REPEATERS[job.page](job)
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:  # a setting is missing, or of the wrong kind
        raise damaged(file.name if isinstance(file, NamedBytes) else str(file)) from error
