"""The sentences, in English."""

from . import errors, interface, mistakes, reports

SENTENCES = errors.SENTENCES | interface.SENTENCES | mistakes.SENTENCES | reports.SENTENCES
