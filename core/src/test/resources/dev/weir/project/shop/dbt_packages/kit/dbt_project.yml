name: kit
vars: {kit_label: from_kit}
