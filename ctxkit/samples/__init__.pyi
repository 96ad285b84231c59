from .catalog import archive as archive, archive_mail as archive_mail, truth as truth
