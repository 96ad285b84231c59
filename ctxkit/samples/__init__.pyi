from .catalog import archive as archive, archive_mail as archive_mail, truth as truth
from .small_cases import excerpt as excerpt, small_case as small_case
