"""This package is the Battle page. It imports downwards: resolver, board, dialogs, common."""
